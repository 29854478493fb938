# No interest: heavy lids and a slack mouth
close_t_l_eyelid 400
close_t_r_eyelid 400
close_b_l_eyelid 40
close_b_r_eyelid 40
raise_l_i_eyebrow -10
raise_r_i_eyebrow -10
raise_l_m_eyebrow -40
raise_r_m_eyebrow -40
raise_l_o_eyebrow -50
raise_r_o_eyebrow -50
raise_l_cornerlip -110
raise_r_cornerlip -60
stretch_l_cornerlip 25
stretch_r_cornerlip -10
