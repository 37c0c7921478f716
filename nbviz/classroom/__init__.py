"""Steps that lead a class through the lessons."""
