"""All that knows Streamlit's private modules and its page's markup.

Before raising Streamlit's version, check each file here against the new one.
"""
