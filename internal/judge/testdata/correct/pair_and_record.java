record Queen(Pair<Integer, Integer> at) {
    boolean attacks(int row, int column) {
        return at.getValue() == column || Math.abs(at.getValue() - column) == row - at.getKey();
    }
}

int totalNQueens(int n) {
    return count(n, new ArrayList<>());
}

int count(int n, List<Queen> queens) {
    int row = queens.size(), total = row == n ? 1 : 0;
    for (int column : IntStream.range(0, n).toArray()) {
        if (queens.stream().anyMatch(queen -> queen.attacks(row, column))) continue;
        queens.add(new Queen(new Pair<>(row, column)));
        total += count(n, queens);
        queens.remove(row);
    }
    return total;
}
