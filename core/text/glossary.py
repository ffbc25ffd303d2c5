"""What the commonest values of messages stand for. A file explains its own in `messages(…)`."""

GLOSSARY = {
    "count": "how many; it chooses between the singular and the plural",
    "x_name": "the name of the x column, with its unit",
    "y_name": "the name of the y column, with its unit",
    "w": 'the slope with its sign of equality, such as "≈ 1.1429"',
    "b": 'the intercept with its sign of equality, such as "≈ 1.0530"',
    "cost": 'the cost with its sign of equality, such as "≈ 0.4464"',
    "rate": 'the learning rate with its sign of equality, such as "= 0.1"',
    "equation": 'the line in the file\'s units, such as "ŷ ≈ 1.1429x + 1.0530"',
    "definition": 'how x is measured for descent, such as "u = (x − 1950) / 20"',
    "share": "how much of the way down counts as converged, as a percentage",
    "height": 'the name of the floor\'s second axis, such as "ŷ at 1970"',
    "spread": "the spread with its sign, = or ≈",
    "step": "the number of a step of descent",
    "dot": 'a dot\'s coordinates, such as "(2, 2.45)"',
    "formula": "a formula in the lesson's notation",
    "title": "the title of a clip, a part or the lesson",
}
