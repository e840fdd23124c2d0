"""Small PDFs, built in code."""

import io
import zlib

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, TextStringObject


def form(fields, password=None):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    for name, value in fields.items():
        entries = {
            "/Subtype": NameObject("/Widget"),
            "/T": TextStringObject(name),
            "/V": TextStringObject(value),
        }
        writer.add_annotation(0, DictionaryObject({NameObject(key): each for key, each in entries.items()}))
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def of_objects(*objects):
    """With no table of where they are, so that a reader must search. The first is the catalog."""
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.7\n" + body + b"trailer\n<</Root 1 0 R>>\nstartxref\n3\n%%EOF\n"


def packed(content):
    """An object stream that holds object 900."""
    data = zlib.compress(b"900 0 " + content)
    return b"<</Type/ObjStm/N 1/First 6/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (
        len(data),
        data,
    )
