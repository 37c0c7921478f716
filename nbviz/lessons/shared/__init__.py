"""What several lessons use. Every other module or folder beside this one is a route."""
