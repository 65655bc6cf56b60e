"""Run the Korean tutorial. ``python tests/docs/notebook.py`` saves fresh outputs in it."""

import os
import tempfile
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[2] / "docs" / "tutorial-ko.ipynb"


def saved():
    return nbformat.read(NOTEBOOK, as_version=4)


def executed():
    # With no folder of kernels to search, Jupyter uses the running interpreter's.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        saved(), km=manager, timeout=120, record_timing=False, coalesce_streams=True
    )
    with tempfile.TemporaryDirectory() as folder:
        settings = {"IPYTHONDIR": folder, "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
        return client.execute(cwd=folder, env=os.environ | settings, cleanup_kc=True)


def refresh():
    notebook = executed()
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            # Jupyter strips MathML from a notebook it has not run, and a matrix then loses its
            # rows. The text form keeps them, at a tenth of the size.
            if "<mtable" in output.get("data", {}).get("text/html", ""):
                del output.data["text/html"]
    nbformat.write(notebook, NOTEBOOK)


if __name__ == "__main__":
    refresh()
