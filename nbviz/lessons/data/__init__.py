"""The table, its missing values, and seaborn's plots of it."""
