{v: other, pv: other}
