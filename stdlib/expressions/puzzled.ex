# At a loss: one brow up, the other down
raise_l_i_eyebrow -110
raise_r_i_eyebrow 130
raise_l_m_eyebrow -90
raise_r_m_eyebrow 220
raise_l_o_eyebrow -20
raise_r_o_eyebrow 130
squeeze_l_eyebrow 70
squeeze_r_eyebrow 25
close_t_l_eyelid 130
close_t_r_eyelid -50
close_b_l_eyelid 160
raise_l_cornerlip -130
raise_r_cornerlip 30
stretch_l_cornerlip -60
stretch_r_cornerlip 10
