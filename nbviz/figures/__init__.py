"""Figures as plain plotly dictionaries, and drawings as SVG. Nothing here knows Streamlit."""
