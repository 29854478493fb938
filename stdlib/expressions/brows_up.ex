# Both brows raised, for stress or a question
raise_l_i_eyebrow 220
raise_r_i_eyebrow 220
raise_l_m_eyebrow 240
raise_r_m_eyebrow 240
raise_l_o_eyebrow 190
raise_r_o_eyebrow 190
close_t_l_eyelid -100
close_t_r_eyelid -100
