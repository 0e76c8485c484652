// @ts-check
/**
 * @param {string[]} items
 * @param {number} pageNumber
 * @param {number} pageSize
 */
function pageOf(items, pageNumber, pageSize) {
  const pageCount = Math.floor(items.length / pageSize);
  const start = pageNumber * pageSize;
  return { items: items.slice(start, start + pageSize), pageCount };
}

module.exports = { pageOf };
