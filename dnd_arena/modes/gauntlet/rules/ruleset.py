"""The rules of a run: what may be decided in each phase, and what comes of it."""

import dataclasses
from typing import Literal, get_args

from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Decision, Outcome, Ruleset
from dnd_arena.modes.gauntlet.rules import events, offers
from dnd_arena.modes.gauntlet.rules.actions import (
    Action,
    Buy,
    Challenge,
    Enlist,
    Heal,
    Learn,
    LeaveSand,
    Place,
    Play,
    TakeTrophy,
    UseTrick,
    Yield,
)
from dnd_arena.modes.gauntlet.rules.bout import Bout, begin_bout, choices, play_round, use_trick
from dnd_arena.modes.gauntlet.rules.events import Event
from dnd_arena.modes.gauntlet.rules.first import bout as first
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, FirstSetup, Setup, named
from dnd_arena.modes.gauntlet.rules.state import AnyBout, PastBout, State

_Change = tuple[State, list[Event]]


class RunOutcome(Outcome, frozen=True):
    """An outcome with the run's score and bouts won. A conceded run has 0 for both."""

    score: int = 0
    bouts_won: int = 0


def start(setup: Setup, dice: Dice) -> _Change:
    rolls, content = offers.draw_rolls(setup.content.terms.modifiers, dice), setup.content
    return State(
        setup, "enlisting", rolls, Gladiator.recruit(content, content.schools[0], rolls[0])
    ), []


def status(state: State) -> Decision[Action] | RunOutcome:
    """Returns the legal actions, or the outcome if the run is over."""
    actions: list[Action] = []
    match state.phase:
        case "bout":
            bout = state.bout
            assert bout is not None
            actions += choices(bout) if isinstance(bout, Bout) else first.choices(bout)
            actions += [] if state.faces_boss or state.has_yielded else [Yield()]
        case "aftermath":
            actions.append(LeaveSand())
        case "gate":
            actions += [Challenge(foe.name) for foe in state.offers]
            actions += [Challenge(foe.name, dare=True) for foe in state.offers if state.dare]
            actions += [
                Buy(ware.name)
                for ware in state.stock
                if ware.price <= state.gold and state.gladiator.has_room_for(ware)
            ]
            actions += map(Heal, treatments(state))
        case "talent":
            actions += [Learn(talent.name) for talent in state.talents]
        case "trophy":
            actions += [TakeTrophy(trophy.name) for trophy in state.trophies]
        case "enlisting":
            schools, rolls = state.setup.content.schools, range(len(state.rolls))
            actions += [Enlist(school.name, roll) for school in schools for roll in rolls]
        case "champion":
            return RunOutcome(0, "title", state.score, state.wins)
        case "dead":
            return RunOutcome(1, "death", state.score, state.wins)
    return Decision(0, actions)


def treatments(state: State) -> list[int]:
    """Returns the amounts of healing on offer: a few hit points, and all that can be paid for."""
    gladiator = state.gladiator
    most = min(gladiator.max_hp - gladiator.hp, state.gold // state.setup.surgeon_price)
    return sorted({min(gladiator.terms.stitches, most), most} - {0})


def dice_purpose(state: State, action: Action) -> tuple[str | int, ...]:
    """Returns the key for an action's dice, so that a longer bout or a purchase shifts no draw."""
    if isinstance(action, Learn | TakeTrophy):
        return "talents", state.gladiator.level + 1
    if isinstance(action, UseTrick) and isinstance(state.bout, Bout):
        return "reroll", state.number, state.bout.round, state.bout.rerolls
    if isinstance(action, Place | Play) and state.bout:
        return "round", state.number, state.bout.round
    return ("bout" if isinstance(action, Challenge) else "offers"), state.number


def apply(state: State, action: Action, dice: Dice) -> _Change:
    gladiator = state.gladiator
    match action:
        case Place():
            assert isinstance(state.bout, Bout)
            return _after_round(state, *play_round(state.bout, action, dice))
        case UseTrick():
            assert isinstance(state.bout, Bout)
            bout, used = use_trick(state.bout, action, dice)
            return replace(state, bout=bout), [used]
        case Play():
            assert isinstance(state.bout, first.FirstBout)
            played = replace(state, played=(*state.played, action.move))
            return _after_round(played, *first.play_round(state.bout, action, dice))
        case Challenge():
            return _begin_bout(state, action, dice)
        case Yield():
            assert state.bout is not None
            return _ended(state, state.bout, "yielded"), [events.Yielded()]
        case LeaveSand():
            return _leave_sand(state, dice)
        case Enlist(school, roll):
            content, scores = state.setup.content, state.rolls[roll]
            recruit = Gladiator.recruit(content, named(content.schools, school), scores)
            state, happened = _to_next_gate(replace(state, gladiator=recruit), dice)
            return state, [events.Enlisted(school, scores), *happened]
        case Learn(name):
            gladiator = gladiator.given(named(state.talents, name))
            state, happened = _level_up(replace(state, gladiator=gladiator), dice)
            return state, [events.Learned(name), *happened]
        case TakeTrophy(name):
            gladiator = gladiator.given(named(state.trophies, name))
            state, happened = _level_up(replace(state, gladiator=gladiator, trophies=()), dice)
            return state, [events.TrophyTaken(name), *happened]
        case Buy(name):
            ware = named(state.stock, name)
            stock = tuple(each for each in state.stock if each is not ware)
            gold, gladiator = state.gold - ware.price, gladiator.given(ware)
            state = replace(state, gladiator=gladiator, gold=gold, stock=stock)
            return state, [events.Bought(name, ware.price)]
        case Heal(hp):
            price = hp * state.setup.surgeon_price
            state = replace(state, gladiator=gladiator.healed(hp), gold=state.gold - price)
            return state, [events.Healed(hp, price)]


def rest_after_bout(state: State) -> int:
    gladiator = state.gladiator
    rest = gladiator.rest - sum(hardship.less_rest for hardship in state.setup.hardships)
    return min(max(rest, 0), gladiator.max_hp - gladiator.hp)


def _round_began(bout: AnyBout) -> Event:
    return events.RoundBegan(bout.round, bout.foe.intents[bout.intent_place].name, bout.dice)


def _begin_bout(state: State, challenge: Challenge, dice: Dice) -> _Change:
    dare = state.dare if challenge.dare else None
    gladiator = state.gladiator.given(dare.handicap) if dare else state.gladiator
    foe = named(state.offers, challenge.foe)
    bout: AnyBout
    if gladiator.round is None:
        bout = first.begin_bout(first.fighter_of(gladiator, foe), foe, gladiator.hp, dice)
        studied = bout.fighter.studied
    else:
        bout, studied = begin_bout(gladiator.fighter(), foe, gladiator.hp, dice), ()
    handicap = dare.handicap.name if dare else None
    began = events.BoutBegan(state.number, foe.name, gladiator.weapon.name, handicap, studied)
    state = replace(state, phase="bout", bout=bout, played=(), gladiator=gladiator, dare=dare)
    return state, [began, _round_began(bout)]


def _after_round(state: State, bout: AnyBout, exchange: Event) -> _Change:
    """Stores the bout after a round. If it is over, ends the run or pays the prizes."""
    state = replace(state, bout=bout)
    if not bout.is_over:
        return state, [exchange, _round_began(bout)]
    if not bout.hp:
        return replace(_ended(state, bout, "died"), phase="dead"), [exchange, events.Died()]
    state, foe = _ended(state, bout, "won"), bout.foe
    if state.number == BOUTS:
        return replace(state, phase="champion"), [exchange, events.TitleWon()]
    state = replace(
        state,
        gold=state.gold + foe.gold,
        earned=state.earned + foe.gold,
        experience=state.experience + foe.experience,
    )
    if state.dare is None:
        return state, [exchange, events.BoutWon(foe.gold, foe.experience)]
    prize = state.dare.prize
    state = replace(state, gladiator=state.gladiator.given(prize))
    return state, [exchange, events.BoutWon(foe.gold, foe.experience, prize.name)]


def _ended(state: State, bout: AnyBout, result: Literal["won", "yielded", "died"]) -> State:
    past = PastBout(bout.foe, result, bout.round, state.gladiator.hp - bout.hp, state.dare)
    gladiator = replace(state.gladiator, wounds=bout.fighter.max_hp - bout.hp, handicap=None)
    if isinstance(bout, first.FirstBout):
        gladiator = replace(gladiator, favourites=first.favourite_moves(bout.fighter, state.played))
    history = (*state.history, past)
    return replace(state, phase="aftermath", bout=bout, gladiator=gladiator, history=history)


def _leave_sand(state: State, dice: Dice) -> _Change:
    """Rests the gladiator and moves to the next gate, by way of any trophy or new level."""
    rest, talent_dice, trophy_dice = rest_after_bout(state), _split(dice), _split(dice)
    state = replace(state, gladiator=state.gladiator.healed(rest), bout=None)
    state, at_gate = _to_next_gate(state, dice)
    ghost, last = state.setup.ghost, state.history[-1]
    if ghost and (ghost.foe.name, "won") == (last.foe.name, last.result):
        others = (ware for ware in state.stock if ware.name != ghost.weapon.name)
        state = replace(state, stock=(replace(ghost.weapon, price=0), *others))
    happened = [events.Rested(rest), *at_gate] if rest else at_gate
    if last.foe.role == "boss" and (trophies := offers.draw_trophies(state, trophy_dice)):
        return replace(_offering(state, *trophies), phase="trophy", trophies=trophies), happened
    state, levels = _level_up(state, talent_dice)
    return state, [*happened, *levels]


def _to_next_gate(state: State, dice: Dice) -> _Change:
    """Moves on to the next bout's gate, and draws its market, foes, dare and any new boss."""
    state = replace(state, phase="gate", number=state.number + 1)
    boss_dice, stock_dice, foe_dice, dare_dice = (_split(dice) for _ in range(4))
    happened: list[Event] = []
    state = replace(state, stock=offers.draw_stock(state, stock_dice))
    if state.opens_act:
        boss = offers.draw_boss(state, boss_dice)
        state = replace(state, boss=boss)
        happened.append(events.ActBegan(state.act, boss.name))
    assert state.boss is not None
    foes = (state.boss,) if state.faces_boss else offers.draw_foes(state, foe_dice)
    if dare := offers.draw_dare(state, dare_dice):
        state = _offering(state, dare.prize)
    return replace(state, offers=foes, dare=dare), happened


def _level_up(state: State, dice: Dice) -> _Change:
    """Gains the levels that are due, and stops at the first that has a talent to offer."""
    happened: list[Event] = []
    while (needed := state.next_level_at) is not None and state.experience >= needed:
        gladiator = replace(state.gladiator, level=state.gladiator.level + 1)
        state = replace(state, gladiator=gladiator)
        happened.append(events.LevelGained(gladiator.level, gladiator.max_hp))
        if talents := offers.draw_talents(state, dice):
            return replace(_offering(state, *talents), phase="talent", talents=talents), happened
    return replace(state, phase="gate", talents=()), happened


def _offering(state: State, *perks: Perk) -> State:
    return replace(state, offered=(*state.offered, *(perk.name for perk in perks)))


def _split(dice: Dice) -> Dice:
    """Returns separate dice for one draw, so that however often it rolls, it shifts no other."""
    return Dice(dice.roll(2**62))


RULES: Ruleset[Setup, State, Action, Event] = Ruleset(
    name="gauntlet",
    version=2,
    setup_type=Setup,
    action_types=tuple(kind for kind in get_args(Action) if kind is not Play),
    event_types=get_args(Event),
    outcome_type=RunOutcome,
    start=start,
    status=status,
    apply=apply,
    dice_purpose=dice_purpose,
    keyed_by_number=True,
)
FIRST_RULES = dataclasses.replace(
    RULES, version=1, setup_type=FirstSetup, action_types=get_args(Action), keyed_by_number=False
)
