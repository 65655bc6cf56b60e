"""One builder for each report: values in, a document out."""
