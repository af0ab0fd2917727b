"""The option of every command that judges lines by an entry."""

from typing import Annotated

from typer import Option

EncoderName = Annotated[
    str,
    Option(
        "--encoder", help="Reads the lines' meaning; `none` judges by form alone, with no download."
    ),
]
