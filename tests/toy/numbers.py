from quintain.envs.engine.compiling import rule


@rule
def haul(total):
    return total * 1
