"""Reading the files that people have: delimited text, Excel workbooks and Parquet."""

from regkit.readers.entry import csv_arguments, read

__all__ = ["csv_arguments", "read"]
