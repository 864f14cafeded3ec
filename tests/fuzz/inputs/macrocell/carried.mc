[M2]
#@@RULE Drop
#@@TABLE
#@n_states:2
#@neighborhood:vonNeumann
#@symmetries:none
#@1,0,0,0,0,0
#@0,1,0,0,0,1
#R Drop
1 0 1 0 0
2 1 0 0 1
