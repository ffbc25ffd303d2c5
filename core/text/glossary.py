"""What the commonest values of messages stand for. A file explains its own in `messages(…)`."""

GLOSSARY = {
    "count": "how many; it chooses between the singular and the plural",
    "x_name": "the name of the x column",
    "y_name": "the name of the y column",
    "x_amount": 'a value of x with its unit, such as "2 litres"',
    "y_amount": 'a value of y with its unit, such as "about 3.3 cm"',
    "x_change": 'a difference in x with its unit, such as "1 litre"',
    "y_change": 'a difference in y with its unit, such as "about 1.1 cm"',
    "w": 'the slope with its sign of equality, such as "≈ 1.14"',
    "b": 'the intercept with its sign of equality, such as "≈ 1.05"',
    "cost": 'the cost with its sign of equality, such as "≈ 0.446"',
    "rate": 'the learning rate with its sign of equality, such as "= 0.1"',
    "equation": 'the line in the file\'s units, such as "ŷ ≈ 1.14x + 1.05"',
    "definition": 'how x is measured for descent, such as "u = (x − 1950) / 20"',
    "share": "how much of the way down counts as converged, as a percentage",
    "height": 'the name of the floor\'s second axis, such as "ŷ at 1970"',
    "spread": "the spread with its sign, = or ≈",
    "step": "the number of a step of descent",
    "dot": 'a dot\'s coordinates, such as "(2, 2.45)"',
    "formula": "a formula in the lesson's notation",
    "title": "the title of a clip, a part or the lesson",
}
