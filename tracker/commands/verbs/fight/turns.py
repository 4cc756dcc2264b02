"""Taking turns."""

from typing import Any

from tracker.commands import grammar, targets
from tracker.commands.call import Call, Change, Reply, SessionVerb
from tracker.commands.words import quote
from tracker.core.clock import ROUND
from tracker.core.deadline import Progress
from tracker.core.errors import Refusal
from tracker.core.text import aside, listing
from tracker.play import initiative, turns
from tracker.play.campaign import drafts
from tracker.play.history import Order
from tracker.play.playback import Playback
from tracker.play.rewrite.editing import Editor
from tracker.play.table import Command, Table
from tracker.play.timeline import PassTime
from tracker.rules.keys import key
from tracker.rules.ruleset import Ruleset
from tracker.rules.verbs.actions import Action
from tracker.state.encounter import Combatant
from tracker.state.view import View


class Go(Change):
    """End the turn in progress and start the next, or that combatant's.

    With no name, the game chooses among those who have yet to act. When nobody is left, it goes to
    the next round. With instead, whoever had the turn has still to act.
    """

    verb = "go"
    title = "Take a turn"
    aimed = True
    examples = ("go", "go Kael")

    instead: bool = key("Give them the turn in progress, which its owner hasn't used", False)

    @classmethod
    def offered(cls, ruleset: Ruleset) -> grammar.Keys:
        return *cls.declared(), *(ruleset.go.declared() if ruleset.go else ())

    @staticmethod
    def of_the_game(call: Call) -> dict[str, Any]:
        return {name: value for name, value in call.values.items() if name != "instead"}

    def _action(self, call: Call) -> Action | None:
        """What the game's own words do to whoever takes the turn."""
        if not (call.ruleset.go and (values := self.of_the_game(call))):
            return None
        taker: View[Any] = View(call.encounter, call.target())
        return call.ruleset.go.read(values, call.ruleset).prepared([taker], call.view_of)

    def command(self, call: Call) -> Command:
        encounter, chosen, action = call.encounter, self._chosen(call), self._action(call)
        named = self._is_named(call)
        if not named and call.memory.get("turn") is None:
            if "turn" in call.memory or not turns.who_is_next(encounter, encounter.combatants):
                call.memory["turn"] = None
                return PassTime(ROUND, narrative=False)
        elif not named and chosen and chosen.id == encounter.turn:
            return lambda table: None  # in a new past, the `go` before has chosen them

        def play(table: Table) -> list[Command]:
            drafts.end(table)
            if late := initiative.lacking(table):
                initiative.roll(table, late)
            if table.dice.waiting:
                return []
            if not named:
                had_any = turns.next_up(table)
                id = turns.go_on(table, chosen.id if chosen else None)
                if id and not table.dice.waiting:
                    call.memory.setdefault("turn", id)
                over = had_any and not (id or table.dice.waiting or "turn" in call.memory)
                return [PassTime(ROUND, narrative=False)] if over else []
            assert chosen
            if self.instead:
                table.change(turn=None)
            turns.end(table)
            if not (table.dice.waiting or table.combatants[chosen.id].dead):
                if action:
                    table.act(
                        chosen.id, lambda victim: action.apply(victim), cause=action.heading()
                    )
                turns.start(table, chosen.id)
            return []

        return play

    def _is_named(self, call: Call) -> bool:
        return (
            call.aim is not None
            or self.instead
            or bool(self.of_the_game(call))
            or bool(call.deed and call.deed.ids)
        )

    def _chosen(self, call: Call) -> Combatant | None:
        """Whoever is named, or whoever a bare `go` first chose, if they can still take a turn."""
        if not self._is_named(call):
            first = call.encounter.find(call.memory.get("turn"))
            return first if first and turns.takes_turns(View(call.encounter, first)) else None
        who = call.target()
        if who.dead:
            raise Refusal(f"{who.name} is dead, and takes no turn.")
        if self.instead and who.id == call.encounter.turn:
            raise Refusal(f"It is {who.name}'s turn already.")
        return who

    def preview(self, call: Call) -> str:
        encounter = call.encounter
        self._action(call)
        who = self._chosen(call) or encounter.find(
            turns.who_is_next(encounter, encounter.combatants)
        )
        if who is None:
            return f"Everyone has had a turn: on to Round {encounter.round + 1}"
        held = [h.name for h in who.body.hazards if h.tick_held and h.next_tick <= ROUND]
        other = encounter.find(encounter.turn) if self.instead else None
        return (
            f"{who.name} takes {'another' if who.acted else 'the'} turn"
            + (f" instead of {other.name}" if other else "")
            + aside(listing(held), ", with {} to tick")
        )


class GoInstead(SessionVerb):
    """Carries out `go NAME instead`.

    Straight after a `go` it takes that step's place, so that nothing ticks or ends for a turn that
    nobody took.
    """

    verb = ""

    def perform(self, call: Call, session: Playback, progress: Progress) -> Reply:
        editor, command = Editor(session, progress), Go.of(call).command(call)
        if call.encounter.turn and editor.past and self._is_a_go(editor.past[-1].order):
            more = "".join(f" {k}={quote(str(v))}" for k, v in Go.of_the_game(call).items())
            order = editor.retyped(call.line, f"go {targets.as_target(call.target().name)}{more}")
        else:
            order = session.order(call.line, call.selected, {"instead": True}, command)
        return Reply(session.play(order, progress))

    def _is_a_go(self, order: Order) -> bool:
        """One that ended the turn before, which a turn that was handed over did not."""
        return order.first_line.lower().split()[0] == Go.verb and "instead" not in order.memory

    def preview(self, call: Call, session: Playback) -> str:
        session.check_nothing_waits()
        return Go.of(call).preview(call)


class Acted(Change):
    """Mark who has had a turn. The marks are cleared when the clock moves.

    A condition that the rules give for 1 Round lasts a round longer on someone who has acted.
    """

    verb = "acted"
    aimed = True
    examples = ("acted Kael", "acted Kael no")

    no: bool = key("Take the mark off instead", False)

    def command(self, call: Call) -> Command:
        marked = {who.id: who._replace(acted=not self.no) for who in call.targets()}
        return lambda table: table.combatants.update(marked)
