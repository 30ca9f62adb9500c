"""The benchmark's deck as a protograf script. It is run from beside `cards.csv`."""

from protograf import Card, Create, Data, Deck, Save, T, circle, image, rectangle, text

Create(filename="protograf.pdf", paper="A4", margin=0.9)
Data(filename="cards.csv")
Deck(width=6.35, height=8.89, grid_marks=True)
Card(
    "*",
    rectangle(x=0, y=0, width=6.35, height=1.35, fill="#1f5f7a", stroke=None),
    circle(cx=0.8, cy=0.75, radius=0.42, fill="white"),
    text(text=T("{{ cost }}"), x=0.8, y=0.93, font_size=15),
    text(text=T("{{ title }}"), x=1.45, y=0.93, font_size=13, align="left", stroke="white"),
    image(T("{{ icon }}"), x=1.575, y=1.7, width=3.2, height=3.2),
    text(text=T("{{ text }}"), x=0.45, y=5.5, width=5.45, height=3, font_size=9, wrap=True),
)
Save()
