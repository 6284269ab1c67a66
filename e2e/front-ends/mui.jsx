// A project list in React and Material UI, which generate their own ids and class names.
import * as Mui from '@mui/material';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const PROJECTS = [
  ['Apollo', 'Margaret Hamilton'],
  ['Apollo II', 'Katherine Johnson'],
  ['Borealis', 'Margaret Hamilton'],
  ['Cascade', 'Edsger Dijkstra'],
];

const Icon = () => (
  <Mui.SvgIcon>
    <circle cx="12" cy="12" r="8" />
  </Mui.SvgIcon>
);

function Filters() {
  return (
    <Mui.Stack spacing={2} sx={{ my: 2 }}>
      <Mui.TextField label="Search projects" type="search" />
      <Mui.TextField label="Status" select defaultValue="Active">
        <Mui.MenuItem value="Active">Active</Mui.MenuItem>
        <Mui.MenuItem value="Archived">Archived</Mui.MenuItem>
      </Mui.TextField>
      <Mui.Autocomplete
        options={['Design', 'Research']}
        renderInput={input => <Mui.TextField {...input} label="Department" />}
      />
      <Mui.FormControlLabel control={<Mui.Switch defaultChecked />} label="Only my projects" />
      <Mui.RadioGroup row aria-label="Sort order" defaultValue="new">
        <Mui.FormControlLabel value="new" control={<Mui.Radio />} label="Newest first" />
        <Mui.FormControlLabel value="old" control={<Mui.Radio />} label="Oldest first" />
      </Mui.RadioGroup>
      <Mui.Slider aria-label="Budget" defaultValue={30} />
      <Mui.ToggleButtonGroup value="list" exclusive>
        <Mui.ToggleButton value="list">List view</Mui.ToggleButton>
        <Mui.ToggleButton value="board">Board view</Mui.ToggleButton>
      </Mui.ToggleButtonGroup>
    </Mui.Stack>
  );
}

function Projects() {
  return (
    <Mui.Table>
      <Mui.TableBody>
        {PROJECTS.map(([name, owner]) => (
          <Mui.TableRow key={name}>
            <Mui.TableCell padding="checkbox">
              <Mui.Checkbox />
            </Mui.TableCell>
            <Mui.TableCell>{name}</Mui.TableCell>
            <Mui.TableCell>
              <Mui.Chip label={owner} onClick={() => {}} />
            </Mui.TableCell>
            <Mui.TableCell>
              <Mui.Tooltip title="Archive">
                <Mui.IconButton>
                  <Icon />
                </Mui.IconButton>
              </Mui.Tooltip>
              <Mui.Button>Rename</Mui.Button>
            </Mui.TableCell>
          </Mui.TableRow>
        ))}
      </Mui.TableBody>
    </Mui.Table>
  );
}

function NewProject({ open, onClose }) {
  return (
    <Mui.Dialog open={open} onClose={onClose} transitionDuration={0}>
      <Mui.DialogTitle>Start a project</Mui.DialogTitle>
      <Mui.DialogContent>
        <Mui.TextField label="Project name" required margin="normal" fullWidth />
        <Mui.TextField label="Password" type="password" defaultValue="correct horse" margin="normal" fullWidth />
        <Mui.TextField placeholder="What is it for?" multiline rows={3} fullWidth />
        <Mui.FormControlLabel control={<Mui.Checkbox />} label="Visible to everyone" />
      </Mui.DialogContent>
      <Mui.DialogActions>
        <Mui.Button onClick={onClose}>Cancel</Mui.Button>
        <Mui.Button data-testid="create-project">Create project</Mui.Button>
      </Mui.DialogActions>
    </Mui.Dialog>
  );
}

function App() {
  const [creating, setCreating] = useState(false);
  return (
    <Mui.Container>
      <Mui.AppBar position="static">
        <Mui.Toolbar>
          <Mui.IconButton aria-label="Open navigation">
            <Icon />
          </Mui.IconButton>
          <Mui.IconButton aria-label="Show 17 new notifications">
            <Mui.Badge badgeContent={17}>
              <Icon />
            </Mui.Badge>
          </Mui.IconButton>
          <Mui.Button color="inherit">Log out</Mui.Button>
        </Mui.Toolbar>
      </Mui.AppBar>
      <Mui.Breadcrumbs aria-label="Breadcrumb">
        <Mui.Link href="#home">Home</Mui.Link>
        <Mui.Link href="#workspace">Workspace settings</Mui.Link>
      </Mui.Breadcrumbs>
      <Mui.Tabs value={0}>
        <Mui.Tab label="Overview" />
        <Mui.Tab label="Team members" />
        <Mui.Tab label="Invoices" disabled />
      </Mui.Tabs>
      <Mui.Button variant="contained" onClick={() => setCreating(true)}>
        New project
      </Mui.Button>
      <Filters />
      <Projects />
      <Mui.Pagination count={3} />
      <Mui.Accordion>
        <Mui.AccordionSummary expandIcon={<Icon />}>Advanced options</Mui.AccordionSummary>
        <Mui.AccordionDetails>
          <Mui.Button>Export everything</Mui.Button>
        </Mui.AccordionDetails>
      </Mui.Accordion>
      <NewProject open={creating} onClose={() => setCreating(false)} />
    </Mui.Container>
  );
}

createRoot(document.getElementById('root')).render(<App />);
