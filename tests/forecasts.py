"""Units for forecasts whose results are known."""

PARTY = [{"side": "red", "class": name, "level": 3} for name in ("fighter", "cleric", "rogue", "wizard")]


def sure(side, name, hp, damage, initiative, **keys):
    """It stands still and deals just that much with each action, with no roll."""
    zap = {"zap": {"range": 600, "damage": f"{damage} force"}} if damage else {}
    sheet = {"monster": "commoner", "hp": hp, "speed": 0, "features": zap, "keeps_distance": True}
    return {"side": side, "name": name, "initiative": initiative, **sheet, **keys}


def foes(monster, count=1, **keys):
    return {"side": "blue", "monster": monster, "count": count, **keys}


def unit_in(result, name):
    return next(unit for unit in result["units"] if unit["name"] == name)
