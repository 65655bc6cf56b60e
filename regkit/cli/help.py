"""The page that ``--help`` prints. argparse's own could not be Korean throughout."""

from regkit.cli.flags import GROUPS
from regkit.datasets import DATASET_NAMES
from regkit.document import Block, Code, Document, Paragraph, Section, Table
from regkit.messages import Lang
from regkit.messages import command_help as says


def help_page(lang: Lang) -> Document:
    examples: list[Block] = []
    for meaning, line in says.EXAMPLES:
        examples += [Paragraph(meaning(lang)), Code(line(lang))]
    blocks: list[Block] = [
        Paragraph(says.ABOUT(lang)),
        Paragraph(says.DATASETS(lang, names=", ".join(DATASET_NAMES))),
        Section(says.EXAMPLES_TITLE(lang), examples),
    ]
    for title, flags in GROUPS.items():
        rows = [[f"{flag.name} {flag.value}", flag.meaning(lang)] for flag in flags]
        blocks.append(Section(title(lang), [Table([], rows)]))
    return Document(says.USAGE(lang), blocks, lang)
