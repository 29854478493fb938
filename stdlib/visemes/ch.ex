# ch, j, sh: the lips flared over closed teeth
open_jaw 50
lower_t_midlip -190
lower_t_lip_lm -160
lower_t_lip_rm -160
raise_b_midlip -210
raise_b_lip_lm -180
raise_b_lip_rm -180
stretch_l_cornerlip -90
stretch_r_cornerlip -90
push_t_lip 190
push_b_lip 200
