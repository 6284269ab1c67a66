user: ann
notes:
  - Buy milk
  - Call Ann
