n = int(input())
x = [0] * (n + 1)


def place(k):
    for j in range(1, k):
        if x[j] == x[k] or abs(x[j] - x[k]) == k - j:
            return False
    return True


k = 1
while k > 0:
    x[k] += 1
    while x[k] <= n and not place(k):
        x[k] += 1
    if x[k] > n:
        k -= 1
    elif k == n:
        print(*x[1:])
    else:
        k += 1
        x[k] = 0
