"""Compares prose with schemas: each row and structural requirement, then what none of them says."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from computespec.kit.authoring.agreement.constraints import ConstraintFinder, spelt
from computespec.kit.authoring.agreement.facts import facts_in
from computespec.kit.authoring.agreement.objects import Form, forms_in
from computespec.kit.authoring.agreement.statements import Statement, described
from computespec.kit.authoring.agreement.tables import (
    FieldGroup,
    FieldRow,
    field_groups,
    mismatches,
    place,
    row_for,
)
from computespec.kit.authoring.agreement.terms import Terms
from computespec.kit.authoring.prose import CODE_SPAN, Prose, Table
from computespec.kit.base.text import suggestion
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.subschemas import subschemas

_EXEMPTION = re.compile(r"<!-- not compared: (.+?) -->")


class FamilySchema:
    """A family's schema as its sources give it, so that each keyword has a line."""

    def __init__(self, loaded: LoadedSchema) -> None:
        self.root, self._loaded = loaded.root, loaded
        self.finder = ConstraintFinder(self.root, self.line_of)

    @cached_property
    def forms(self) -> list[Form]:
        return forms_in(self.root)

    @cached_property
    def names(self) -> set[str]:
        return {name for _, node in subschemas(self.root) for name in node.get("properties", ())}

    @cached_property
    def enums(self) -> dict[str, set[str]]:
        having = subschemas(self.root, having={"enum"})
        return {f"{pointer}/enum": set(map(spelt, node["enum"])) for pointer, node in having}

    def line_of(self, pointer: str) -> str:
        origin = self._loaded.origin(pointer)
        return f"{origin.file}:{origin.span.line}" if origin.span else origin.file


class FamilyTexts(NamedTuple):
    own: Prose
    core: Prose
    schema: FamilySchema


class Remark(NamedTuple):
    path: str
    line: int
    text: str


class _Placement(NamedTuple):
    prose: Prose
    table: Table
    form: Form
    rows: list[FieldRow]


class Comparison:
    """Families that share a core are compared together, since its rows speak for them all."""

    def __init__(self, families: Sequence[FamilyTexts], cited: list[Prose]) -> None:
        """`cited` is other prose, whose requirements these families may cite by id."""
        self.problems: set[Remark] = set()
        self.unread: set[Remark] = set()
        self._statements: dict[tuple[str, int, str], Statement] = {}
        texts = {text.path: text for family in families for text in (family.core, family.own)}
        self._unplaced = {
            (text.path, table.line)
            for text in texts.values()
            for table in text.tables
            if field_groups(table)
        }
        self._placed: set[tuple[str, int]] = set()
        for family in families:
            self._gather(family, cited)
        # Requirements come first, so that a constraint is asked of its rule before its row.
        statements = sorted(self._statements.values(), key=lambda each: each.is_row)
        self.compared = [each for each in statements if each.schema.places]
        self._take_in_tables()
        self._list_unreadable(statements, {family.own.path for family in families})
        self._compare(texts.values())
        self.unread |= {Remark(*each, "a table that fits no object") for each in self._unplaced}

    def _gather(self, family: FamilyTexts, cited: list[Prose]) -> None:
        schema, placements = family.schema, list[_Placement]()
        for prose in (family.core, family.own):
            terms = Terms([prose, family.core], cited)
            for table in prose.tables:
                for group in field_groups(table):
                    for form in self._place(family, prose, table, group):
                        placements.append(_Placement(prose, table, form, group.rows))
                        self._gather_rows(schema, terms, placements[-1])
                if prose is family.own and (prose.path, table.line) not in self._placed:
                    self._find_stray_choices(schema, prose, table)
            for requirement in prose.index["requirements"]:
                if requirement["phase"] == "structural":
                    name, text = requirement["id"], requirement["sentence"]
                    line, clause = prose.lines[name], requirement["clause"].partition("#")[2]
                    facts = [*facts_in(text, f"{prose.path}:{line}"), *terms.facts_behind(text)]
                    statement = self._kept(Statement(name, prose, line, clause, text, facts))
                    statement.schema.add(schema.finder.of_requirement(requirement))
                    statement.is_complete = any(each.prose is prose for each in placements)
        self._find_unlisted_fields(family, placements)

    def _place(
        self, family: FamilyTexts, prose: Prose, table: Table, group: FieldGroup
    ) -> list[Form]:
        forms = place(group, family.schema.root, family.schema.forms)
        gives_presence = group.rows[0].presence is not None
        if forms:
            self._placed.add((prose.path, table.line))
            self._unplaced -= self._placed
            if not gives_presence:
                self.unread.add(Remark(prose.path, table.line, "which fields are required"))
        elif prose is family.own and (group.pointer or (group.labels and gives_presence)):
            named = " ".join(f"`{each}`" for each in (group.pointer, *group.labels) if each)
            problem = f"{family.schema.line_of('')} has no object {named} for these fields"
            self.problems.add(Remark(prose.path, group.rows[0].line, problem))
        return forms

    def _gather_rows(self, schema: FamilySchema, terms: Terms, placement: _Placement) -> None:
        prose, table, form, rows = placement
        for row in rows:
            subject = f"`{row.name}`"
            if (field := form.field(row.name)) is None:
                where = schema.line_of(form.own_fields[0].pointer.rpartition("/")[0])
                hint = suggestion(row.name, [each.name for each in form.own_fields])
                problem = f"{subject} is no field of {form.pointer or 'the root'} at {where}{hint}"
                self.problems.add(Remark(prose.path, row.line, problem))
                continue
            if (stated := terms.type_named(row.type)) is None:
                self.unread.add(Remark(prose.path, row.line, f"the type of {subject}"))
            for said, actual, pointer in mismatches(row, stated, form, field):
                problem = f"{subject} {said} here, but {actual} at {schema.line_of(pointer)}"
                self.problems.add(Remark(prose.path, row.line, problem))
            text = f"{row.content}. {row.type}"
            facts = [*facts_in(text, f"{prose.path}:{row.line}"), *terms.facts_behind(row.content)]
            facts += terms.facts_of_type(stated)
            statement = Statement(subject, prose, row.line, table.clause, text, facts, is_row=True)
            gathered = schema.finder.of_field(field)
            gathered.names = schema.names
            self._kept(statement).schema.add(gathered)

    def _kept(self, statement: Statement) -> Statement:
        key = statement.prose.path, statement.line, statement.subject
        return self._statements.setdefault(key, statement)

    def _find_unlisted_fields(self, family: FamilyTexts, placements: list[_Placement]) -> None:
        own = [each for each in placements if each.prose is family.own]
        if not own:
            self.unread.add(Remark(family.own.path, 1, "its fields, which are in no table yet"))
            return
        fields = (each.form.field(row.name) for each in placements for row in each.rows)
        in_tables = {pointer for field in fields if field for pointer in field.declarations}
        for form in family.schema.forms:
            for field in form.own_fields:
                if in_tables.isdisjoint(field.declarations):
                    in_tables.update(field.declarations)
                    # Its row belongs in the table of its own object, or of the nearest above it.
                    above = [e for e in own if f"{form.pointer}/".startswith(f"{e.form.pointer}/")]
                    nearest = max(above or own, key=lambda e: (e.form == form, len(e.form.pointer)))
                    where = family.schema.line_of(field.pointer)
                    problem = f"no table lists {form.pointer}/{field.name}, a field at {where}"
                    problem += f"; its row starts {row_for(field)}"
                    self.problems.add(Remark(family.own.path, nearest.table.line, problem))

    def _find_stray_choices(self, schema: FamilySchema, prose: Prose, table: Table) -> None:
        """In any other table, a column that is mostly of one `enum` holds no unknown word."""
        for column in range(len(table.header)):
            cells = ((CODE_SPAN.finditer(row.cells[column]), row.line) for row in table.rows)
            words = {span[2]: line for spans, line in cells for span in spans}
            for pointer, choices in schema.enums.items() if words else ():
                if 3 * len(choices & words.keys()) >= 2 * len(words):
                    for word in words.keys() - schema.names.union(*schema.enums.values()):
                        problem = f"`{word}` is none of the choices at {schema.line_of(pointer)}"
                        self.problems.add(Remark(prose.path, words[word], problem))
                    break

    def _take_in_tables(self) -> None:
        """Let a statement leave its choices or patterns to a table, if nothing else gives them."""
        said = {c.key for each in self.compared for c in each.demands if each.states(c)}
        for statement in self.compared:
            unsaid = [e for e in statement.demands if e.key not in said and e.kind != "name"]
            unsaid = [each for each in unsaid if not statement.starts_to_list(each)]
            for table in statement.tables_in_view() if unsaid else ():
                key = statement.prose.path, table.line
                if key not in self._placed and statement.take_in(table, unsaid):
                    self._unplaced.discard(key)
                    said |= {each.key for each in unsaid}

    def _list_unreadable(self, statements: list[Statement], own_paths: set[str]) -> None:
        for each in statements:
            # A core's general rules, such as that a type is right, need no keyword to cite them.
            if not each.schema.places and each.prose.path in own_paths:
                what = f"{each.subject}, which no $comment cites"
                self.unread.add(Remark(each.prose.path, each.line, what))
            elif each.schema.places and not (each.is_row or each.facts):
                self.unread.add(Remark(each.prose.path, each.line, each.subject))

    def _compare(self, texts: Iterable[Prose]) -> None:
        exemptions = {
            (prose.path, paragraph.clause, words): paragraph.line
            for prose in texts
            for paragraph in prose.paragraphs
            for words in _EXEMPTION.findall(paragraph.text)
        }
        needless = dict(exemptions)

        def report(statement: Statement, words: str, problem: str) -> None:
            path, key = statement.prose.path, (statement.prose.path, statement.clause, words)
            if key in exemptions or words in statement.passing_mentions():
                needless.pop(key, None)
                self.unread.add(Remark(path, statement.line, f"{words} in {statement.subject}"))
            else:
                self.problems.add(Remark(path, statement.line, problem))

        settled = set()
        for statement in self.compared:
            before = len(self.problems)
            for words, problem in statement.differences():
                report(statement, words, problem)
            # One slip is reported once, and not again as what the prose fails to say.
            is_faulted = len(self.problems) > before
            settled |= {e.key for e in statement.demands if is_faulted or statement.states(e)}
        for statement in self.compared:
            for each in statement.unstated(settled):
                subject = statement.subject
                if each.kind == "pattern" or not statement.is_complete:
                    what = f"the {each.keyword} of {subject}"
                    self.unread.add(Remark(statement.prose.path, statement.line, what))
                else:
                    problem = f"{subject} does not state {described(each)}, as {each.where()} does"
                    report(statement, each.keyword, problem)
        for (path, _, words), line in needless.items():
            self.problems.add(Remark(path, line, f"nothing here needs the exemption of {words}"))
