[M2] (xglider)
#R B36/S23
#G 5
#N Two gliders
#O Zoë
#C A comment, with “quotes”.
#C A second line.
$$.....*.*$......**$......*$
4 0 0 0 1
5 0 0 2 0
....*$...**$...*.*$
4 0 0 4 0
5 0 0 0 5
6 3 6 0 0
