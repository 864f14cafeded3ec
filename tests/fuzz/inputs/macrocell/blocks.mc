[M2] (xglider)
#R B3/S23
#G 12
#C Two gliders and a block.
.*$..*$***$
$$$$$$......**$......**$
4 1 0 0 2
4 0 0 0 1
5 3 0 0 4
6 5 0 0 5
