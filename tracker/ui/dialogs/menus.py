"""The form or list behind each button, for the encounter as it stands."""

from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tracker.commands import parser
from tracker.commands.call import Call
from tracker.commands.targeted import name_to_end
from tracker.commands.targets import SCENE, as_target, as_targets, one
from tracker.commands.verbs.app import screen, share
from tracker.commands.words import quote, zone_word
from tracker.core.errors import Refusal
from tracker.core.text import listing
from tracker.reports import describe
from tracker.rules.params import Verb
from tracker.rules.verbs.hazards import Hazard
from tracker.state.encounter import Combatant
from tracker.state.view import View
from tracker.ui.dialogs.attack import AttackForm
from tracker.ui.dialogs.bring import BringList
from tracker.ui.dialogs.dialog import Dialog, Work
from tracker.ui.dialogs.forms import blanks
from tracker.ui.dialogs.forms.fields import Blank
from tracker.ui.dialogs.forms.form import Form
from tracker.ui.dialogs.hazards import blanks as hazard_blanks
from tracker.ui.dialogs.hazards.attach import HazardForm
from tracker.ui.dialogs.help import DetailsScreen
from tracker.ui.dialogs.picker import Choice, Picker, matching
from tracker.ui.dialogs.saving import Saving
from tracker.ui.host import Host
from tracker.ui.panels.names import together

_WITHOUT_A_VERB = (
    ("Attach a hazard", "hazard", "Any of the game's hazards, or a house rule."),
    ("Details", "details", "All of the selected combatant: odds by round, stats, latest rolls."),
)
_RUN_AT_ONCE = (screen.New, screen.Open, share.Share)
_ABOUT_A_STEP = ("drop", "amend", "before")
_TITLES = {"add": "Add a combatant", "enter": "Move to a zone"}
_ON_THE_BAR = ("next", "go", "add", "end", "hit")
_USUAL = (
    "heal",
    "cond",
    "wait",
    "attack",
    "set",
    "timer",
    "shelter",
    "enter",
    "bring",
    "open",
    "redo",
)
_USED, _OFTEN, _THE_GAMES = "Most used in this fight", "Often wanted", "The game's own"
_SECTIONS = {
    "change": "The encounter",
    "session": "The past, odds and the roster",
    "screen": "Files and the screen",
}


def _in_sections(choices: list[Choice], query: str) -> list[Choice]:
    """A search puts the best first, whatever their sections."""
    return [c._replace(section="") for c in matching(choices, query)] if query.strip() else choices


class Menus:
    def __init__(
        self,
        main: Host,
        run: Callable[[str], Awaitable[None]],
        show: Callable[[Dialog], Awaitable[None]],
        *,
        for_the_past: bool = False,
    ) -> None:
        """`run` takes each command that is chosen, and `show` each dialog that one leads to."""
        self.main = main
        self.encounter = main.runner.fight.encounter
        self._selected = main.rows.selection.combatants
        self._run, self._show = run, show
        self._for_the_past = for_the_past

    async def open(self, name: str, about: str = "") -> None:
        await self._show(self.dialog(name, about))

    def dialog(self, name: str, about: str = "") -> Dialog:
        """The dialog behind a button, or else the form of the verb with this name."""
        ruleset = self.encounter.ruleset
        match name:
            case "details":
                return DetailsScreen(self.main, self._under_cursor())
            case "hazard":
                every = [self.blank(each) for each in ruleset.all_hazards]
                return HazardForm(self.main, every, partial(self.open, "timer"))
            case "offer":
                return self._offered(parser.parse(about, self.encounter))
            case "save":
                return Saving(self.main).save_as()
            case "end":
                return Picker("End a hazard", partial(matching, self._endings()))
            case "more":
                return Picker("More commands", partial(_in_sections, self._others()))
            case "bring" | "forget":
                return BringList(self.encounter, self._command)
            case "edit" | "set":
                return self._edit_form()
            case "attack" | "use":
                attacker = self.encounter.find(about or self.encounter.turn) or self._under_cursor()
                return AttackForm(self.main, attacker, self._show_attackers, name == "use")
        if (verb := parser.verbs(ruleset).get(name)) is None:
            raise Refusal(f"{ruleset.name} has no {name} command.")
        blank = self.blank(verb)
        other: tuple[str, Work] | None = None
        if name == "add":
            other = ("Roster", partial(self.open, "bring"))
        elif name == "timer" and about:
            blank = hazard_blanks.timer(verb, self.encounter, about)
            other = ("Stop it", partial(self._run, f"end scene {quote(about)}"))
        elif name == "enter":
            blank = replace(blank, given={"zone": about})
            other = ("Leave their zone", partial(self._run_on_selected, "leave"))
        return Form(self.main, _TITLES.get(name, verb.heading()), [blank], other=other)

    def blank(self, verb: type[Verb]) -> Blank:
        return blanks.blank(verb, self.encounter, self._selected)

    def _offered(self, call: Call) -> Dialog:
        """The form of a command, with its targets and keys filled in."""
        if call.verb is call.ruleset.use:
            user = one(call.values["by"], self.encounter)
            return AttackForm(self.main, user, self._show_attackers, call.values["ability"])
        blank = self.blank(call.verb)
        given = {**blank.given, **{k: describe.typed(v) for k, v in call.values.items()}}
        form = Form(self.main, call.verb.heading(), [replace(blank, given=given)])
        if call.aim:
            form.who.put(as_targets(call.targets()))
        return form

    def _under_cursor(self) -> Combatant:
        if (who := self.encounter.find(self.main.rows.selected)) is None:
            raise Refusal("The list is empty. Add someone first.")
        return who

    async def _run_on_selected(self, verb: str) -> None:
        await self._run(f"{verb} {as_targets(self._selected)}")

    def _edit_form(self) -> Form:
        self._under_cursor()
        blank = self.blank(parser.verbs(self.encounter.ruleset)["set"])
        remove = ("Remove from the list", partial(self._run_on_selected, "remove"))
        names = together(each.name for each in self._selected)
        return Form(self.main, f"Edit {names}", [blank], other=remove)

    async def _show_attackers(self) -> None:
        choices = [
            Choice(
                who.name,
                listing([*(w.name for w in who.weapons), *(a.name for a in who.abilities)]),
                partial(self.open, "attack", who.id),
            )
            for who in self.encounter.combatants
            if not who.dead
        ]
        await self._show(Picker("Who attacks?", partial(matching, choices)))

    def _command(self, label: str, detail: str, line: str) -> Choice:
        return Choice(label, detail, partial(self._run, line), f"› {line}")

    def _endings(self) -> list[Choice]:
        encounter = self.encounter

        def ending(target: str, name: str, hazard: Hazard, status: str) -> Choice:
            return self._command(name, status, f"end {target} {quote(name_to_end(hazard))}")

        choices, selected = [], self.main.rows.selection.ids
        for who in sorted(encounter.combatants, key=lambda each: each.id not in selected):
            victim: View[Any] = View(encounter, who)
            choices += [
                ending(as_target(who.name), who.name, h, describe.status(victim, h))
                for h in victim.hazards
            ]
        scenery = [
            ending(SCENE, "The scene", *each)
            for each in zip(encounter.scene, describe.scenery(encounter), strict=True)
        ]
        scenery += [
            ending(zone_word(zone.name), f"@{zone.name}", each, each.summary() + each.timing())
            for zone in encounter.zones
            for each in zone.hazards
        ]
        timers = [
            self._command("Timer", t.label, f"end scene {quote(t.label)}") for t in encounter.timers
        ]
        if not (scenery or choices or timers):
            raise Refusal("No hazard is running.")
        return [*self._shared_endings(), *scenery, *choices, *timers]

    def _shared_endings(self) -> list[Choice]:
        """With several rows selected: each hazard that any of them has, for them all at once."""
        holders: dict[str, list[Combatant]] = {}
        for who in self._selected:
            for word in dict.fromkeys(map(name_to_end, who.body.hazards)):
                holders.setdefault(word, []).append(who)
        return [
            self._command(
                together(each.name for each in theirs),
                word,
                f"end {as_targets(theirs)} {quote(word)}",
            )
            for word, theirs in holders.items()
            if len(theirs) > 1
        ]

    def _others(self) -> list[Choice]:
        choices = [
            Choice(label, "", partial(self.open, name), about, section=_OFTEN)
            for label, name, about in _WITHOUT_A_VERB[: 1 if self._for_the_past else None]
        ]
        ruleset, used = self.encounter.ruleset, self._most_used()
        for verb in parser.offered(ruleset):
            syntax = parser.syntax(verb, ruleset)
            if (syntax.kind == "hazard" and verb.verb not in _USUAL) or (
                self._for_the_past and syntax.kind in ("session", "screen")
            ):
                continue
            choose: Work = partial(self.open, verb.verb)
            if verb.verb in _ABOUT_A_STEP:
                choose = partial(self._run, "history")
            elif verb.verb == "begin" and not self._for_the_past:
                choose = partial(self.main.action_dialog, "begin")
            elif verb in _RUN_AT_ONCE or not (syntax.aimed or syntax.keys):
                choose = partial(self._run, verb.verb)
            label = f"{verb.heading()} as" if verb is screen.Save else verb.heading()
            section = _OFTEN if verb.verb in _USUAL else _SECTIONS.get(syntax.kind, _THE_GAMES)
            section = _USED if verb.verb in used else section
            choices.append(Choice(label, verb.verb, choose, verb.paragraphs()[0], section=section))
        sections = [_USED, _OFTEN, _THE_GAMES, *_SECTIONS.values()]
        order = {verb: place for place, verb in enumerate(dict.fromkeys([*used, *_USUAL]))}
        return sorted(
            choices, key=lambda c: (sections.index(c.section), order.get(c.detail, len(order)))
        )

    def _most_used(self) -> list[str]:
        """The verbs of this fight's steps, except those that have a button at any width."""
        verbs = parser.verbs(self.encounter.ruleset)
        typed = (parser.split_verb(p.command)[0] for p in self.main.runner.fight.history.past())
        found = (verbs[each] for each in typed if each in verbs)
        counts = Counter(v.verb for v in found if not issubclass(v, Hazard))
        return [verb for verb, _ in counts.most_common() if verb not in _ON_THE_BAR][:5]
