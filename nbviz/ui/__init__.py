"""Everything that needs Streamlit: the page shell, the address, and the live stage."""
