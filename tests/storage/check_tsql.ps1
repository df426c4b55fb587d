# Reads a JSON list of T-SQL batches from a file, and prints a JSON list of what is wrong with each.
param([string]$ScriptDom, [string]$Batches)
$ErrorActionPreference = 'Stop'
Add-Type -Path $ScriptDom
Add-Type -ReferencedAssemblies $ScriptDom, netstandard, mscorlib, System.Collections, System.Linq -IgnoreWarnings -WarningAction Ignore @'
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.SqlServer.TransactSql.ScriptDom;

// What parses, and is then refused by the server. The numbers are its error messages.
public class Checker : TSqlFragmentVisitor {
    static readonly string[] Aggregates = { "COUNT", "COUNT_BIG", "SUM", "MIN", "MAX", "AVG" };
    readonly List<string> faults = new List<string>();

    public static string[] Check(string sql) {
        IList<ParseError> errors;
        var tree = new TSql130Parser(true).Parse(new StringReader(sql), out errors);
        if (errors.Count > 0) return errors.Select(error => error.Message).ToArray();
        var checker = new Checker();
        tree.Accept(checker);
        return checker.faults.ToArray();
    }

    public override void Visit(ScalarSubquery node) { CheckInner(node.QueryExpression); }
    public override void Visit(QueryDerivedTable node) { CheckInner(node.QueryExpression); }

    public override void Visit(FunctionCall node) {
        if (Aggregates.Contains(node.FunctionName.Value.ToUpper()) && HasSubquery(node))
            faults.Add("130: an aggregate over a subquery");
    }

    public override void Visit(UpdateForClause node) { faults.Add("1003: FOR UPDATE outside a cursor"); }

    public override void Visit(GroupByClause node) {
        if (HasSubquery(node)) faults.Add("144: a subquery in GROUP BY");
    }

    public override void Visit(OrderByClause node) {
        var columns = node.OrderByElements.Select(each => each.Expression).OfType<ColumnReferenceExpression>()
            .Select(column => string.Join(".", column.MultiPartIdentifier.Identifiers.Select(part => part.Value))).ToList();
        if (columns.Distinct().Count() < columns.Count) faults.Add("169: a column twice in ORDER BY");
    }

    public override void Visit(ForeignKeyConstraintDefinition node) {
        if (node.DeleteAction == DeleteUpdateAction.Cascade) faults.Add("1785: a cascade, which may form a cycle");
    }

    void CheckInner(QueryExpression query) {
        var plain = query as QuerySpecification;
        if (query.OrderByClause != null && query.OffsetClause == null && (plain == null || plain.TopRowFilter == null))
            faults.Add("1033: ORDER BY in a subquery");
    }

    static bool HasSubquery(TSqlFragment node) {
        return Enumerable.Range(node.FirstTokenIndex, node.LastTokenIndex - node.FirstTokenIndex + 1)
            .Any(index => node.ScriptTokenStream[index].TokenType == TSqlTokenType.Select);
    }
}
'@
$found = foreach ($sql in Get-Content -Raw -Encoding utf8 $Batches | ConvertFrom-Json) { [Checker]::Check($sql) -join '; ' }
ConvertTo-Json -InputObject @($found)
