"""One slider and nothing else: what Streamlit itself costs, which no page can go below."""

import streamlit as st

st.slider("Bill length (mm)", 30.0, 62.0, 50.0, 0.1)
