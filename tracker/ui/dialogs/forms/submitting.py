"""How a dialog that makes a command hands it over."""

from tracker.core.errors import Refusal
from tracker.session.preview import preview
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.host import Host


async def submit(dialog: Dialog, main: Host, line: str) -> None:
    """Close a dialog and carry out its command. A refusal leaves it open and filled in."""
    if not main.runner.busy:
        foreseen = preview(main.runner.session, line, main.rows.selection.given)
        if foreseen.refused:
            raise Refusal(foreseen.parts[0].text)
    dialog.action_close()
    main.line.remember(line)
    await main.action_run(line)
