"""All that touches Streamlit."""
