{mz: m, me: m, ml: m}
