"""Operations on stored exchanges: export, judge again and delete."""
