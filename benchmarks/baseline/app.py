"""The /contours map as it is usually written: what every benchmark of the dashboard is held to.

It has a folder of its own, so that it runs on Streamlit's default settings.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn.naive_bayes import GaussianNB

ACROSS, UP = "bill_length_mm", "flipper_length_mm"
COLOURS = ["#e69f00", "#cc79a7", "#0072b2"]


@st.cache_data
def load() -> pd.DataFrame:
    path = Path(__file__).parents[2] / "nbviz" / "datasets" / "penguins.csv"
    return pd.read_csv(path).dropna(subset=[ACROSS, UP]).sort_values("species")


st.set_page_config(layout="wide")
penguins = load()
left, right = st.columns([2, 1])
bill = right.slider("Bill length (mm)", 30.0, 62.0, 50.0, 0.1)
flipper = right.slider("Flipper length (mm)", 165.0, 235.0, 195.0, 1.0)

model = GaussianNB().fit(penguins[[ACROSS, UP]].to_numpy(), penguins["species"])
xs, ys = np.linspace(30, 62, 200), np.linspace(165, 235, 200)
chances = model.predict_proba(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
# The whole part is the verdict, and the fraction is how sure it is.
regions = chances.argmax(axis=1) + 0.99 * chances.max(axis=1)
shades = [((k + end) / 3, c if end else "white") for k, c in enumerate(COLOURS) for end in (0, 1)]

picture = px.scatter(penguins, ACROSS, UP, color="species", color_discrete_sequence=COLOURS)
picture.add_contour(
    x=xs,
    y=ys,
    z=regions.reshape(200, 200),
    zmin=0,
    zmax=3,
    colorscale=shades,
    opacity=0.4,
    showscale=False,
)
picture.add_scatter(x=[bill], y=[flipper], name="Test penguin", marker={"size": 16})
left.plotly_chart(picture, key="map")

posterior = model.predict_proba([[bill, flipper]])[0]
right.plotly_chart(px.bar(x=posterior, y=model.classes_, range_x=(0, 1), height=250), key="bars")
