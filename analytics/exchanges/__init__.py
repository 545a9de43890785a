"""Operations on stored exchanges: restore their history, export, judge again and delete."""
