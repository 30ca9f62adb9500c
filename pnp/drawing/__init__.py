"""The drawing model, and what makes drawings: colours, fonts, fitted text and SVG art."""
