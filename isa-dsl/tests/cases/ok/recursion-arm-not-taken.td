// This recursion ends by its argument, so the arm that is not taken makes its records, as in llvm-tblgen.
class Down<int n> {
  bit more = !gt(n, 1);
  int v = !if(more, !if(!gt(n, 0), Down<!sub(n, 1)>.v, 7), 0);
}
def Top : Down<2>;
