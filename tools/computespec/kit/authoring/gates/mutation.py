"""The corpus notices every single edit to a bundle, and every rule switched off."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.mutate.run import mutate


def mutation(context: Context) -> Iterator[str | Note]:
    report = mutate(context.families, witnesses=False)
    for each in report["survivors"]:
        yield (
            f"{each['family']} {each['at']}: no case notices '{each['edit']}'; "
            "see `computespec mutate`"
        )
    yield from report["problems"]
    yield Note(
        f"{report['caught']:,} of {report['total']:,} mutants caught, {report['excused']} excused"
    )
