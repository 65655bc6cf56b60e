"""Parquet files, whose columns already have their types."""

import pandas as pd

from regkit.errors import require
from regkit.messages import reading as say
from regkit.readers.options import Options
from regkit.readers.source import Source


def read_parquet(source: Source, options: Options) -> pd.DataFrame:
    """Read the wanted columns. A named index becomes a column, and decimals become floats."""
    arrow = require("pyarrow", "pyarrow", options.lang)
    parquet = require("pyarrow.parquet", "pyarrow", options.lang)
    try:
        with source.open() as file:
            stored = parquet.ParquetFile(file)
            names = [n for n in stored.schema_arrow.names if not n.startswith("__index_level_")]
            options.hear(names)
            options.check_names(names)
            table = stored.read(list(filter(options.wants, names)))
    except (arrow.ArrowException, OSError) as error:
        raise options.refusal(say.DAMAGED, name=source.name, format="Parquet") from error
    decimals = [field.name for field in table.schema if arrow.types.is_decimal(field.type)]
    return table.to_pandas(ignore_metadata=True).astype(dict.fromkeys(decimals, float))
