import csv
import io
from contextlib import suppress
from fractions import Fraction as F

from hypothesis import given, settings
from hypothesis import strategies as st

from costbowl.core.errors import InputError
from costbowl.core.reading.options import ReadOptions
from costbowl.core.reading.table import read_table

from support.tables import dots


@settings(max_examples=300)
@given(st.data())
def test_random_tables_in_random_conventions_read_back(tmp_path_factory, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    cents = st.integers(-(10**9), 10**9)
    rows = data.draw(st.lists(st.tuples(cents, cents), min_size=1, max_size=8))
    separator, mark = pick(",", ";", "\t", "|", " "), pick(".", ",")
    thousands = pick("", "'", "\u202f" if separator != " " else "", "," if mark == "." else ".")
    minus, dress = pick("-", "−"), pick("{}", "${}", "{}€", "{}%")

    def cell(value):
        text = f"{abs(value) // 100:,}".replace(",", thousands) + f"{mark}{abs(value) % 100:02}"
        return minus * (value < 0) + dress.format(text)

    labels, header = pick([], ["North"]), pick(True, False)
    writer = csv.writer(
        text := io.StringIO(),
        delimiter=separator,
        lineterminator=pick("\n", "\r\n", "\r"),
        quoting=pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
    )
    writer.writerows(pick([], [["Survey of prices"], []], [["# a comment"]]))
    writer.writerows([[*labels, "Größe, netto", "Price; net"]] * header)
    writer.writerows([*labels, cell(x), cell(y)] for x, y in rows)
    writer.writerows(pick([], [[], ["Source: our own"]]))
    path = tmp_path_factory.getbasetemp() / "random.csv"
    path.write_bytes(text.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16")))
    assert dots(read_table(path, ReadOptions(missing=("none",)))) == [
        (F(x, 100), F(y, 100)) for x, y in rows
    ]


PIECES = [
    *",,,,;\t  \n\n\n\n127x",
    *("2001", "2020-01-31", "31/02/20", "3:41", "5 kg", "Jan", "(s)", "---", "NA", "# ", "Total"),
]


@settings(max_examples=800)
@given(
    st.binary(max_size=200)
    | st.binary(max_size=60).map(lambda tail: b"PK\x03\x04" + tail)
    | st.binary(max_size=600).map(lambda tail: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + tail)
    | st.text('0012,,,;..\n\n\n \t"#-eax()', max_size=60).map(str.encode)
    | st.lists(st.sampled_from(PIECES), max_size=30).map(lambda pieces: "".join(pieces).encode())
)
def test_random_bytes_give_a_table_or_our_own_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "noise"
    path.write_bytes(content)
    with suppress(InputError):
        assert len(read_table(path, ReadOptions()).data) > 0
