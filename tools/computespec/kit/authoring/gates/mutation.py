"""The corpus notices every single edit to a bundle, and every rule switched off."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.mutate.family_run import mutate


def mutation(context: Context) -> Iterator[str | Note]:
    report = mutate(context.families)
    for each in report["survivors"]:
        yield (
            f"{each['family']} {each['at']}: no case notices '{each['edit']}'; "
            "see `computespec mutate`"
        )
    for each in report["undecidedEdits"]:
        yield (
            f"{each['family']} {each['at']}: no case notices '{each['edit']}', and it is not "
            f"proved to change nothing ({each['reason']}); add a case or an excuse"
        )
    yield from report["problems"]
    yield Note(
        f"{report['caught']:,} of {report['total']:,} mutants caught, "
        f"{report['equivalent']} equivalent, {report['excused']} excused"
    )
