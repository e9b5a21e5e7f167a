"""Finds which words of an English text refer to the same person or thing.

>>> resolver = Resolver()
>>> [mention.text for mention in resolver.resolve("Priya lost her key.").entities[0].mentions]
['Priya', 'her']
>>> resolver.rewrite("Where is she?", context="Priya left.").rewritten
'Where is Priya?'
"""

from limeric._errors import LimericError, NotEnglishWarning
from limeric._options import Hints, Options, RewriteOptions
from limeric._resolver import Resolver
from limeric._results import (
    Chapter,
    Chunk,
    Decision,
    Document,
    Edge,
    Edit,
    Entity,
    Exclusion,
    Mention,
    ProfileWord,
    Quotation,
    Reason,
    RedactionTable,
    Reference,
    Rewrite,
    Rival,
    Section,
    Span,
    SplitAntecedent,
    Turn,
    Unresolved,
)

__all__ = [
    "Chapter",
    "Chunk",
    "Decision",
    "Document",
    "Edge",
    "Edit",
    "Entity",
    "Exclusion",
    "Hints",
    "LimericError",
    "Mention",
    "NotEnglishWarning",
    "Options",
    "ProfileWord",
    "Quotation",
    "Reason",
    "RedactionTable",
    "Reference",
    "Resolver",
    "Rewrite",
    "RewriteOptions",
    "Rival",
    "Section",
    "Span",
    "SplitAntecedent",
    "Turn",
    "Unresolved",
]
