class Sum<int n> { int v = !cond(!gt(n, 0) : !add(n, Sum<!sub(n, 1)>.v), true : 0); }
def Three : Sum<2>;
