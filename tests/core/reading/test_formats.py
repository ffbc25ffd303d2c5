import json
import re

import pytest

from support.tables import BODY, DOTS, dots, names

WESTERN = [
    *("Größe (m²),Prix (€)", "Year,Température", "Año,Población", "Länge,Höhe", "t (°C),µ"),
    *("Preço,Área", "År,Værdi", "x,£", "Å,Ø", "°F,°C", "Città,età", "Þyngd,Hæð", "It’s,“a”"),
]
OTHERS = {
    "cp932": ["気温,売上", "身長,体重", "テストの点数,時間"],
    "gbk": ["人口,收益", "身高,体重", "面积,价格"],
    "cp1251": ["Рост,Вес", "Площадь,Цена", "Год,y"],
    "big5": ["身高,體重"],
    "cp949": ["연도,인구"],
    "cp1253": ["Ύψος,Βάρος"],
    "cp1255": ["גובה,משקל"],
    "cp1256": ["الطول,الوزن"],
    "cp874": ["ส่วนสูง,น้ำหนัก"],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("header", ["Größe (m²),Prix (€)", "Площадь,テストの点数"])
def test_unicode_needs_no_notice(read, encoding, header):
    table = read(f"{header}\n{BODY * 50}".encode(encoding))
    assert (",".join(names(table)), dots(table), table.notices) == (header, DOTS * 50, ())


@pytest.mark.parametrize(("encoding", "headers"), [("cp1252", WESTERN), *OTHERS.items()])
@pytest.mark.parametrize("copies", [1, 100])
def test_code_pages_are_recognised_and_named(read, encoding, headers, copies):
    for header in headers:
        content = f"{header}\r\n{BODY * copies}".encode(encoding)
        table = read(content)
        assert (",".join(names(table)), dots(table)) == (header, DOTS * copies)
        named = re.search(r"read as (\S+)\. .*--encoding", table.notices[0])[1]
        assert content.decode(named).startswith(header)


def test_a_named_encoding_settles_it(read, refusal):
    content = f"Wysokość,Długość\n{BODY}".encode("cp1250")
    table = read(content, encoding="cp1250")
    assert (names(table), table.notices) == (("Wysokość", "Długość"), ())
    assert "--encoding" in refusal(content, x="Waga ciała")
    assert "line 1 is not utf-8" in refusal(content, encoding="utf-8")
    for wrong in ("klingon", "base64", ""):
        assert "there is no encoding" in refusal(content, encoding=wrong)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (json.dumps([{"x": 1, "y": 2}] * 3, indent=1), "JSON"),
        (json.dumps({"x": [1, 2], "y": [3, 4]}).encode("utf-16"), "JSON"),
        ('{"x": 1, "y": 2}\n{"x": 2, "y": 3}\n', "JSON"),
        ("[[1, 2],\n [2, 3]]", "JSON"),
        ("<html><table><tr><td>1</td>", "HTML"),
        ("<Document>\n<Cells>\n1 2\n3 4\n</Cells>\n</Document>\n", "XML"),
        ("% toy\n@RELATION toy\n@data\n1,5\n", "ARFF"),
        (b"$FL2@(#) SPSS DATA FILE\0\0\2", "SPSS"),
        (b"$FL3@(#) IBM SPSS\0\0\2", "SPSS"),
        (b"\x72\2\1\0\2\0\4\0\0\0", "Stata"),
        (b"<stata_dta><header><release>118</release>", "Stata"),
        (b"PAR1\x15\4\x15\x20\0\0\0PAR1", "Parquet"),
        (b"\x09\0\4\0\2\0\x10\0\4\0", "Excel 2"),
    ],
)
def test_other_formats_are_refused_by_name_with_a_cure(refusal, content, name):
    what, _, cure = refusal(content).partition(". ")
    assert name in what
    assert re.search("CSV|xlsx|export delimited", cure)


def test_a_header_in_brackets_is_not_json(read):
    assert dots(read("[A],[B]\n" + BODY)) == dots(read("<A>,<B>\n" + BODY)) == DOTS
