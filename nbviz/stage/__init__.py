"""Scenes, controls and panels as plain values, and the JS and CSS that move them."""
