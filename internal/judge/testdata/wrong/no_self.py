# want: runtime-error n=1 crash
class Solution:
    def totalNQueens(n):  # the error
        return 1
