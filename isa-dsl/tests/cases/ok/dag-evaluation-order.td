// Written out, a dag's operator is evaluated first; with arguments put in, last. A list can be an operator.
class A<int n> { int v = n; }
class D<int n> { dag d = (A<n> A<!add(n, 1)>, A<!add(n, 2)>); }
def written { dag d = (A<1> A<2>); dag types = ([A<1>, A<2>] 3); }
def substituted : D<10>;
