// A page of customer accounts, made of Ant Design.
import {
  App,
  Button,
  ConfigProvider,
  Dropdown,
  Form,
  Input,
  Modal,
  Popconfirm,
  Select,
  Space,
  Switch,
  Table,
  Tabs,
} from 'antd';
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { request } from './request';

const optionsOf = names => names.split(' ').map(value => ({ value }));
const PLANS = optionsOf('Starter Team Enterprise');
const COUNTRIES = optionsOf(
  'Argentina Australia Austria Belgium Brazil Canada Chile Denmark Egypt Estonia Finland France Germany Ghana Greece ' +
    'India Ireland Italy Japan Kenya Mexico Norway Peru Poland Portugal Spain Sweden Turkey Uruguay Vietnam',
);
const JOBS = ['Export CSV', 'Send reminders', 'Merge duplicates'].map(label => ({ key: label, label }));
const EVENTS = Array.from({ length: 400 }, (_, index) => ({ key: index, text: `Backup ${index + 1} finished` }));

function NewCustomer({ onClose, onSaved }) {
  const [form] = Form.useForm();
  const { message } = App.useApp();
  const save = async values => {
    if (!(await request('POST', '/customers', values))) return message.error('Something went wrong. Try again later.');
    message.success('Customer saved', 0.8);
    onSaved();
    onClose();
  };
  return (
    <Modal open title="New customer" okText="Save" onOk={form.submit} onCancel={onClose}>
      <Form form={form} layout="vertical" onFinish={save}>
        <Form.Item name="name" label="Name" rules={[{ required: true }]}>
          <Input />
        </Form.Item>
        <Form.Item name="contact" label="Contact name">
          <Input />
        </Form.Item>
        <Form.Item name="email" label="Email" rules={[{ type: 'email', message: 'Enter a complete address' }]}>
          <Input />
        </Form.Item>
        <Form.Item name="plan" label="Plan">
          <Select options={PLANS} />
        </Form.Item>
        <Form.Item name="country" label="Country">
          <Select options={COUNTRIES} />
        </Form.Item>
      </Form>
    </Modal>
  );
}

function Customers() {
  const [customers, setCustomers] = useState([]);
  const [selected, setSelected] = useState([]);
  const [adding, setAdding] = useState(false);
  const load = async query => setCustomers((await request('GET', `/customers${query ? `?q=${query}` : ''}`)) ?? []);
  useEffect(() => void load(), []);
  const remove = async id => (await request('DELETE', `/customers/${id}`)) && load();
  const columns = [
    { title: 'Company', dataIndex: 'name' },
    { title: 'Address', dataIndex: 'email' },
    { title: 'Tier', dataIndex: 'plan' },
    {
      title: 'Manage',
      render: ({ id }) => (
        <Popconfirm title="Are you sure?" okText="Yes" onConfirm={() => void remove(id)}>
          <Button size="small">Delete</Button>
        </Popconfirm>
      ),
    },
  ];
  const menu = { items: JOBS, onClick: ({ key }) => request('POST', '/jobs', { name: key }) };
  return (
    <>
      <Space>
        <Input.Search placeholder="Search customers" onSearch={load} />
        <Button type="primary" onClick={() => setAdding(true)}>
          New customer
        </Button>
        <Button disabled={!selected.length} onClick={() => request('POST', '/jobs', { name: 'Archive' })}>
          Archive
        </Button>
        <Dropdown trigger={['click']} menu={menu}>
          <Button aria-haspopup="menu">More</Button>
        </Dropdown>
      </Space>
      <Table
        size="small"
        rowKey="id"
        columns={columns}
        dataSource={customers}
        rowSelection={{ onChange: setSelected }}
      />
      {adding && <NewCustomer onClose={() => setAdding(false)} onSaved={load} />}
    </>
  );
}

function Billing() {
  const [invoices, setInvoices] = useState({ items: [] });
  useEffect(() => void request('GET', '/invoices').then(answer => answer && setInvoices(answer)), []);
  return invoices.items.map(({ id, amount }) => (
    <p key={id}>
      <a href={`#${id}`}>{id}</a> for ${amount}
    </p>
  ));
}

function Activity() {
  const columns = [{ title: 'Event', dataIndex: 'text' }];
  return <Table virtual pagination={false} scroll={{ x: 600, y: 300 }} columns={columns} dataSource={EVENTS} />;
}

function Settings() {
  return <Switch aria-label="Weekly digest" onChange={digest => request('PUT', '/settings', { digest })} />;
}

const tabs = Object.entries({ Customers, Billing, Activity, Settings }).map(([label, Panel]) => ({
  key: label,
  label,
  children: <Panel />,
}));

createRoot(document.getElementById('root')).render(
  <ConfigProvider theme={{ token: { motion: false } }}>
    <App>
      <h1>Accounts</h1>
      <Tabs items={tabs} />
    </App>
  </ConfigProvider>,
);
