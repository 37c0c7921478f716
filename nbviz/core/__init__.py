"""What the engine and the rest both need. It knows nothing of naive Bayes."""
