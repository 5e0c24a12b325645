import collections
import datetime
import ipaddress

Pair = collections.namedtuple("Pair", "left right")


class FilterModule:
    def filters(self):
        return {
            "same": lambda value: value,
            "kind": lambda value: next(kind.__name__ for kind in (bool, int, float, str, list, dict, datetime.date, type(None)) if isinstance(value, kind)),
            "squares": lambda count: (n * n for n in range(count)),
            "by_number": lambda names: dict(enumerate(names)),
            "pair": lambda left, right: Pair(left, right),
            "next_day": lambda day: day + datetime.timedelta(days=1),
            "address": ipaddress.ip_address,
            "pick": lambda mapping, key: mapping[key],
            "upper": lambda text: "own " + text,
        }
