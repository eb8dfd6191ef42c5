"""Made-up bindings."""


class Oven:
    def bake(self, trays):
        # raise ValueError("a comment is no message")
        if trays > 2:
            raise ValueError(
                f"cannot bake {trays} trays "  # want Oven.bake prints exits "cannot bake %s trays"
            )
        raise OSError("the oven is " "switched off")  # want Oven.bake prints exits "the oven is switched off"


def cool(name):
    raise KeyError("no oven named " + name)  # want cool prints exits "no oven named %s"
