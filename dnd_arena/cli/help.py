"""`dnd-arena help`"""

import click


@click.command("help")
@click.argument("name", metavar="[COMMAND]", required=False)
@click.pass_context
def command(context: click.Context, name: str | None) -> None:
    """Show this, or the help of one command."""
    shown = root = context.find_root()
    assert isinstance(root.command, click.Group)
    if name is not None and (subject := root.command.get_command(root, name)):
        shown = click.Context(subject, root, subject.name)
    print(shown.get_help())
