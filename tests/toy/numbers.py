from quintain.envs.engine.jit.compiling import rule


@rule
def haul(total):
    return total * 1
