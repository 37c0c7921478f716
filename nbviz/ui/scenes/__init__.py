"""What each lesson puts on the stage, and the sentences that go with it."""
